//! Reading a stored text as JSON. Each error is a clause about the text.

pub(crate) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("it is damaged ({cause})")
}

pub(crate) fn too_new(version: u32) -> String {
    format!("it has format version {version}, which needs a newer release")
}

/// The format version of a stored JSON text. The site's first format has none.
pub(crate) fn version_of(text: &str) -> Result<Option<u32>, String> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }

    parse(text).map(|Versioned { version }| version)
}

/// Some editors put a byte-order mark before what they save.
pub(crate) fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)
}
