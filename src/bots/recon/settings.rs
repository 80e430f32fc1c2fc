//! The user's own list of models. It is in no project, since a folder from elsewhere must not choose a host.

use std::path::PathBuf;

use serde::Deserialize;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::rules::source::Source;

pub const FILE: &str = "models.toml";
/// The environment variable that names another file.
const ELSEWHERE: &str = "PIRC_MODELS";

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub model: String,
    /// In tokens.
    pub context: u32,
    pub move_seconds: u16,
    pub first_move_seconds: u16,
    /// Whether a model that can may think before it answers.
    pub think: bool,
    /// The preferred one first.
    pub endpoints: Vec<Endpoint>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Endpoint {
    /// What players see. They never see the address.
    pub label: String,
    pub url: String,
    #[serde(default)]
    pub api: Api,
    pub model: Option<String>,
    pub think: Option<bool>,
    /// Whether the server is to let the model write nothing but a usable answer.
    #[serde(default)]
    pub strict: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Api {
    #[default]
    #[serde(rename = "ollama")]
    Ollama,
    #[serde(rename = "llama.cpp")]
    LlamaCpp,
}

impl Default for Settings {
    fn default() -> Self {
        let (label, url) = ("this computer".to_owned(), "http://127.0.0.1:11434".to_owned());
        let endpoints = vec![Endpoint {
            label,
            url,
            api: Api::Ollama,
            model: None,
            think: None,
            strict: false,
        }];
        Self {
            model: "gemma4:26b".to_owned(),
            context: 8192,
            move_seconds: 30,
            first_move_seconds: 90,
            think: true,
            endpoints,
        }
    }
}

impl Settings {
    pub fn read() -> Result<Self> {
        let named = std::env::var_os(ELSEWHERE).filter(|it| !it.is_empty()).map(PathBuf::from);
        let Some(path) =
            named.clone().or_else(|| Some(dirs::config_dir()?.join("pirc").join(FILE)))
        else {
            return Ok(Self::default());
        };
        match std::fs::read(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound && named.is_none() => {
                Ok(Self::default())
            }
            Err(error) => Err(Diagnostic::io("read", FILE, &error)),
            Ok(bytes) => Self::parse(&Source::decode(FILE, &bytes)?),
        }
    }

    pub fn parse(source: &Source) -> Result<Self> {
        let settings: Self = source.toml().map_err(|mut error| {
            // The line may hold an address.
            error.place.iter_mut().for_each(|place| place.quote = None);
            error
        })?;
        let wrong = |key: &str, how: &str| {
            let place = source.place(source.text.find(key).unwrap_or(0));
            Err(Diagnostic::new(format!("`{key}` cannot be used"))
                .at(crate::base::diagnostic::Place { quote: None, ..place })
                .hint(how))
        };
        match () {
            () if settings.context < 2048 => wrong("context", "give it 2048 tokens at least"),
            () if settings.move_seconds == 0 => wrong("move_seconds", "allow a second at least"),
            () if settings.first_move_seconds == 0 => {
                wrong("first_move_seconds", "allow a second at least")
            }
            () if settings.endpoints.iter().any(|it| {
                !["http://", "https://"].iter().any(|scheme| it.url.starts_with(scheme))
            }) =>
            {
                wrong("url", "write each in full, such as http://127.0.0.1:11434")
            }
            () => Ok(settings),
        }
    }

    pub fn model_of<'a>(&'a self, endpoint: &'a Endpoint) -> &'a str {
        endpoint.model.as_deref().unwrap_or(&self.model)
    }
}
