//! The `--host-name` of a server.

const MAX_HOST_NAME_CHARS: usize = 253;

pub fn host_name(text: &str) -> Result<String, &'static str> {
    let is_label = |label: &str| {
        !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    if text.len() <= MAX_HOST_NAME_CHARS && text.split('.').all(is_label) {
        Ok(text.to_ascii_lowercase())
    } else {
        Err("give a name alone, such as party.example.org, with no scheme, port or path")
    }
}
