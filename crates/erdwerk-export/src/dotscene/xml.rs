//! Indented XML in which names stay text.

/// Deeper elements are not indented further.
const MAX_INDENT: usize = 32;

pub(super) struct Xml {
    text: String,
    open: Vec<&'static str>,
}

impl Xml {
    pub(crate) fn new() -> Self {
        Self { text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into(), open: Vec::new() }
    }

    pub(crate) fn open(&mut self, name: &'static str, attributes: &[(&str, &str)]) {
        self.tag(name, attributes, ">");
        self.open.push(name);
    }

    pub(crate) fn empty(&mut self, name: &str, attributes: &[(&str, &str)]) {
        self.tag(name, attributes, "/>");
    }

    pub(crate) fn numbers<const N: usize>(
        &mut self,
        name: &str,
        keys: [&str; N],
        values: [f32; N],
    ) {
        let values = values.map(|value| value.to_string());
        self.empty(
            name,
            &keys.into_iter().zip(values.iter().map(String::as_str)).collect::<Vec<_>>(),
        );
    }

    pub(crate) fn close(&mut self) {
        if let Some(name) = self.open.pop() {
            self.tag(&format!("/{name}"), &[], ">");
        }
    }

    pub(crate) fn finish(mut self) -> String {
        while !self.open.is_empty() {
            self.close();
        }
        self.text
    }

    fn tag(&mut self, name: &str, attributes: &[(&str, &str)], end: &str) {
        let indent = "  ".repeat(self.open.len().min(MAX_INDENT));
        let attributes: String =
            attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", escape(value))).collect();
        self.text += &format!("{indent}<{name}{attributes}{end}\n");
    }
}

/// A reader would turn bare line ends and tabs into blanks, and XML has no way to hold other
/// control characters.
fn escape(value: &str) -> String {
    let spell = |character: char| match character {
        '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => character.escape_unicode().to_string(),
        _ => character.into(),
    };
    quick_xml::escape::escape(value).chars().map(spell).collect()
}
