import signal

# A shell starts a background job with Ctrl-C ignored, and a test that sends one would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
