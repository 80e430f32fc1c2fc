//! A Markdown document, built block by block.

/// Keeps someone's text from being read as markup.
pub fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<>|&".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

#[derive(Default)]
pub struct Markdown(Vec<String>);

impl Markdown {
    pub fn heading(&mut self, level: usize, text: &str) {
        self.0.push(format!("{} {}", "#".repeat(level), plain(text)));
    }

    pub fn paragraph(&mut self, markup: impl Into<String>) {
        self.0.push(markup.into());
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let lines: Vec<String> = items.into_iter().map(|item| format!("- {item}")).collect();
        self.0.push(if lines.is_empty() { "None.".to_owned() } else { lines.join("\n") });
    }

    pub fn table<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let line = |cells: &[String]| format!("| {} |", cells.join(" | "));
        let rows: Vec<String> = rows.into_iter().map(|row| line(&row)).collect();
        if rows.is_empty() {
            return self.paragraph("None.");
        }
        let head = [line(&header.map(str::to_owned)), line(&header.map(|_| "---".to_owned()))];
        self.0.push([&head[..], &rows].concat().join("\n"));
    }

    pub fn finish(self) -> String {
        self.0.join("\n\n") + "\n"
    }
}
