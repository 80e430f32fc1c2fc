//! Changes one key of a TOML file, and leaves all else as it was typed.

use toml::Value;
use toml::de::DeTable;

/// `text` with this value for a key outside any table, or without the key. Nothing if it is not TOML.
pub fn with(text: &str, key: &str, value: Option<Value>) -> Option<String> {
    let table = DeTable::parse(text).ok()?.into_inner();
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (replaced, new) = match (table.iter().find(|(it, _)| it.get_ref() == key), value) {
        (Some((_, old)), Some(value)) => (old.span(), value.to_string()),
        (Some((name, old)), None) => {
            let ends_line = text[old.span().end..].starts_with(newline);
            let end = old.span().end + if ends_line { newline.len() } else { 0 };
            (name.span().start..end, String::new())
        }
        (None, Some(value)) => {
            let at = after_its_comment(text, key);
            (at..at, format!("{key} = {value}{newline}"))
        }
        (None, None) => return Some(text.to_owned()),
    };
    Some(format!("{}{new}{}", &text[..replaced.start], &text[replaced.end..]))
}

/// Below the line that shows the key's built-in value, or else at the top.
fn after_its_comment(text: &str, key: &str) -> usize {
    let mut end = 0;
    for line in text.split_inclusive('\n').take_while(|it| !it.trim_start().starts_with('[')) {
        end += line.len();
        if line.starts_with(&format!("# {key} =")) && line.ends_with('\n') {
            return end;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_key_changes() {
        let text = "# Mine.\r\n# since = \"2024\"\r\nspeeds = [\r\n\"blitz\"] # Fast.\r\n[engine]\r\n# until = 1\r\n";
        let set = |key, value: &str| with(text, key, Some(value.into())).unwrap();
        let dated = set("since", "2025");
        assert_eq!(dated, text.replace("speeds", "since = \"2025\"\r\nspeeds"));
        assert_eq!(with(&dated, "since", None).unwrap(), text);
        assert_eq!(set("until", "a\"\n[b]").parse::<toml::Table>().unwrap().len(), 3);
        assert_eq!(set("speeds", "all"), text.replace("[\r\n\"blitz\"]", "\"all\""));
        assert!(with(text, "speeds", None).unwrap().contains("\r\n # Fast.\r\n[engine]"));
        assert_eq!(with("since =", "since", None), None);
    }
}
