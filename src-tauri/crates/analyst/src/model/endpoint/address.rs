use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use reqwest::Url;

use crate::model::ModelError;

/// An endpoint's base URL, written one way, so that a key can be tied to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Url);

impl FromStr for Address {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<Self, ModelError> {
        let base = text.trim().trim_end_matches('/').trim_end_matches("/chat/completions");
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "http" | "https") && !url.authority().contains('@') && url.query().is_none()
        };
        // Whatever may be a secret is left out of the message.
        let shown = text.rsplit('@').next().and_then(|rest| rest.split('?').next()).unwrap_or_default();
        Url::parse(base).ok().filter(is_plain).map(Self).ok_or_else(|| ModelError::Address(shown.into()))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

impl Address {
    pub fn is_local(&self) -> bool {
        let host = self.0.host_str().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    /// What the user must be told before anything is sent to it, unless it is on this computer.
    pub fn notice(&self) -> Option<String> {
        let how = if self.0.scheme() == "http" { ", unencrypted" } else { "" };
        let notice = format!(
            "Your questions, the profile of your data (its columns, categories and ranges), its first rows and the \
             results that the model prints will go to {}{how}. What it can print is capped, and the file itself is not sent.",
            self.0.authority()
        );
        (!self.is_local()).then_some(notice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_computer_needs_no_notice() {
        let notice = |text: &str| text.parse::<Address>().unwrap().notice();
        assert_eq!(
            [notice("http://localhost:9/v1"), notice("http://[::1]:9"), notice("http://127.0.0.1:9")],
            [None, None, None]
        );
        assert!(notice("http://localhost.example/v1").unwrap().contains("localhost.example, unencrypted"));
    }

    #[test]
    fn an_address_is_written_one_way_and_holds_no_secret() {
        assert_eq!(
            " HTTPS://Host.example/v1/chat/completions/".parse::<Address>().unwrap().to_string(),
            "https://host.example/v1"
        );
        for text in ["https://me:secret@host.example", "https://host.example?key=secret", "localhost:9"] {
            assert!(!text.parse::<Address>().unwrap_err().to_string().contains("secret"));
        }
    }
}
