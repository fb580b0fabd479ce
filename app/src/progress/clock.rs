use web_time::{SystemTime, UNIX_EPOCH};

/// The milliseconds since 1970.
pub(crate) fn milliseconds() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// The seconds since 1970.
pub fn now() -> u64 {
    milliseconds() / 1000
}
