//! A client's socket, which notices a client that has left or has stopped reading.

use std::cell::RefCell;
use std::io;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// A client has this long to make room for more of its answers.
const READING_TIME: Duration = Duration::from_secs(10);
/// The system would hold megabytes of answers, and report room only once a third of them were read.
const SEND_BUFFER_BYTES: usize = 64 << 10;
/// How often a request that is being solved looks at whether its client is still there.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// Every answer starts with `HTTP`.
const FIRST_BYTE: &[u8; 1] = b"H";

/// Its clones share one socket.
#[derive(Clone)]
pub(super) struct Client(Rc<RefCell<Socket>>);

struct Socket {
    stream: TcpStream,
    /// While a write waits for room, the end of that wait.
    write_deadline: Option<Pin<Box<Sleep>>>,
    /// Whether the next answer's first byte has gone ahead of it.
    has_sent_first_byte: bool,
}

impl Client {
    pub(super) fn new(stream: TcpStream) -> Self {
        // Both only tune the socket, so a failure is no reason to turn the client away.
        let _ = stream.set_nodelay(true);
        let _ = socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
        let socket = Socket { stream, write_deadline: None, has_sent_first_byte: false };
        Self(Rc::new(RefCell::new(socket)))
    }

    /// Waits until the client has left. It is for the time between a request and its answer.
    pub(super) async fn departure(&self) -> io::Error {
        loop {
            sleep(LOOK_EVERY).await;
            if let Err(error) = self.0.borrow_mut().check_presence() {
                return error;
            }
        }
    }
}

impl Socket {
    /// A client that has left looks like one that has only finished sending, until it is sent
    /// something: then its system resets the connection. So it gets its answer's first byte early.
    fn check_presence(&mut self) -> io::Result<()> {
        if let Some(error) = self.stream.take_error()? {
            return Err(error);
        }
        let is_between_answers = self.write_deadline.is_none() && !self.has_sent_first_byte;
        if is_between_answers && self.has_finished_sending() {
            match self.stream.try_write(FIRST_BYTE) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => self.has_sent_first_byte = written? > 0,
            }
        }
        Ok(())
    }

    /// Unlike a read, this sees the end even behind requests that are still unread.
    fn has_finished_sending(&self) -> bool {
        let readiness = pin!(self.stream.ready(Interest::READABLE));
        let now = readiness.poll(&mut Context::from_waker(Waker::noop()));
        matches!(now, Poll::Ready(Ok(ready)) if ready.is_read_closed())
    }
}

impl AsyncRead for Client {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0.borrow_mut().stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Client {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let socket = &mut *self.0.borrow_mut();
        if socket.has_sent_first_byte && bytes.starts_with(FIRST_BYTE) {
            socket.has_sent_first_byte = false;
            return Poll::Ready(Ok(FIRST_BYTE.len()));
        }
        if let Poll::Ready(written) = Pin::new(&mut socket.stream).poll_write(context, bytes) {
            socket.write_deadline = None;
            return Poll::Ready(written);
        }
        let deadline = socket.write_deadline.get_or_insert_with(|| Box::pin(sleep(READING_TIME)));
        ready!(deadline.as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0.borrow_mut().stream).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0.borrow_mut().stream).poll_shutdown(context)
    }
}
