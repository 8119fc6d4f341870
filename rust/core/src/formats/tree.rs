//! A read-only XML tree that borrows from the text and knows each element's bytes.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

/// libxml2's limit. It also bounds the recursion of the readers.
const MAX_DEPTH: usize = 256;

/// Why a text is not well-formed XML.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

fn broken(cause: impl ToString) -> Error {
    Error(cause.to_string())
}

struct Node<'a> {
    prefixed_name: &'a str,
    name: &'a str,
    attributes: Range<usize>,
    span: Range<usize>,
    inner: Range<usize>,
    /// The index after its last descendant.
    end: usize,
}

/// Elements lie in document order, so that a subtree is a range.
pub struct Tree<'a> {
    xml: &'a str,
    nodes: Vec<Node<'a>>,
    attributes: Vec<(&'a str, &'a str)>,
}

impl<'a> Tree<'a> {
    pub fn parse(xml: &'a str) -> Result<Self, Error> {
        // The reader would skip a byte-order mark without counting its bytes.
        if xml.starts_with('\u{feff}') {
            return Err(broken("a byte-order mark"));
        }
        let mut tree = Self { xml, nodes: Vec::new(), attributes: Vec::new() };
        let mut reader = Reader::from_str(xml);
        let mut open = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(broken)?;
            let end = reader.buffer_position() as usize;
            match event {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err(broken("nested too deep"));
                }
                Event::Start(tag) => {
                    open.push(tree.nodes.len());
                    tree.push(start..end, tag.len(), tag.name().0.len())?;
                }
                Event::Empty(tag) => tree.push(start..end, tag.len(), tag.name().0.len())?,
                Event::End(_) => {
                    let count = tree.nodes.len();
                    let node = &mut tree.nodes[open.pop().ok_or(broken("an end tag too many"))?];
                    (node.inner.end, node.span.end, node.end) = (start, end, count);
                }
                Event::GeneralRef(_) => drop(unescape(&xml[start..end]).map_err(broken)?),
                Event::Eof if open.is_empty() => return Ok(tree),
                Event::Eof => return Err(broken("the file ends within an element")),
                _ => {}
            }
        }
    }

    fn push(&mut self, span: Range<usize>, length: usize, name_length: usize) -> Result<(), Error> {
        let tag = &self.xml[span.start + 1..][..length];
        let first = self.attributes.len();
        let escaped = tag.contains('&');
        for attribute in Attributes::new(tag, name_length).with_checks(false) {
            let attribute = attribute.map_err(broken)?;
            if escaped {
                unescape(&attribute.value).map_err(broken)?;
            }
            if let Cow::Borrowed(value) = attribute.value {
                self.attributes.push((attribute.key.0, value));
            }
        }
        let prefixed_name = &tag[..name_length];
        let colon = prefixed_name.bytes().position(|byte| byte == b':');
        self.nodes.push(Node {
            prefixed_name,
            name: &prefixed_name[colon.map_or(0, |at| at + 1)..],
            attributes: first..self.attributes.len(),
            inner: span.end..span.end,
            span,
            end: self.nodes.len() + 1,
        });
        Ok(())
    }

    pub fn elements(&self) -> impl Iterator<Item = Element<'_, 'a>> {
        (0..self.nodes.len()).map(|index| Element { tree: self, index })
    }
}

#[derive(Clone, Copy)]
pub struct Element<'t, 'a> {
    tree: &'t Tree<'a>,
    index: usize,
}

impl<'t, 'a> Element<'t, 'a> {
    fn node(self) -> &'t Node<'a> {
        &self.tree.nodes[self.index]
    }

    /// The tag's name without its prefix.
    pub fn name(self) -> &'a str {
        self.node().name
    }

    pub fn prefixed_name(self) -> &'a str {
        self.node().prefixed_name
    }

    pub fn span(self) -> Range<usize> {
        self.node().span.clone()
    }

    /// The bytes between the element's tags.
    pub fn inner(self) -> Range<usize> {
        self.node().inner.clone()
    }

    pub fn xml(self) -> &'a str {
        &self.tree.xml[self.span()]
    }

    fn attributes(self) -> &'t [(&'a str, &'a str)] {
        &self.tree.attributes[self.node().attributes.clone()]
    }

    pub fn attribute_names(self) -> impl Iterator<Item = &'a str> {
        self.attributes().iter().map(|&(name, _)| name)
    }

    /// An attribute's value, still escaped.
    pub fn raw(self, name: &str) -> Option<&'a str> {
        let found = self.attributes().iter().find(|(key, _)| *key == name);
        found.map(|&(_, value)| value)
    }

    /// An attribute's value; empty if it is missing.
    pub fn get(self, name: &str) -> Cow<'a, str> {
        self.raw(name).and_then(|value| unescape(value).ok()).unwrap_or_default()
    }

    /// Its attributes as XML, without those whose name `left_out` accepts.
    pub fn attributes_except(self, left_out: impl Fn(&str) -> bool) -> String {
        let mut xml = String::new();
        for &(key, value) in self.attributes() {
            if !left_out(key) {
                let quote = if value.contains('"') { "'" } else { "\"" };
                xml.extend([" ", key, "=", quote, value, quote]);
            }
        }
        xml
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let at = move |index| (index < self.node().end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.node().end))
    }

    pub fn children_named(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children_named(name).next()
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.node().end).map(move |index| Self { index, ..self })
    }

    /// Each child with the text before it, and last the text after all children.
    pub fn content(self) -> impl Iterator<Item = (Cow<'a, str>, Option<Self>)> {
        let mut start = self.inner().start;
        self.children().map(Some).chain([None]).map(move |child| {
            let span = child.map_or(self.inner().end..self.span().end, Self::span);
            let text = character_data(&self.tree.xml[start..span.start]);
            start = span.end;
            (text, child)
        })
    }

    /// The text that stands directly in the element.
    pub fn text(self) -> String {
        self.content().map(|(text, _)| text).collect()
    }
}

/// The text in a stretch of XML that has no tags, but may have references, comments and CDATA.
fn character_data(xml: &str) -> Cow<'_, str> {
    if xml.is_empty() {
        return Cow::default();
    }
    if !xml.contains('<') {
        return unescape(xml).unwrap_or_default();
    }
    let mut text = String::new();
    let mut reader = Reader::from_str(xml);
    loop {
        match reader.read_event() {
            Ok(Event::Text(plain)) => text.push_str(&plain),
            Ok(Event::CData(plain)) => text.push_str(&plain),
            Ok(Event::GeneralRef(name)) => {
                text.push_str(&unescape(&format!("&{};", &*name)).unwrap_or_default());
            }
            Ok(Event::Eof) | Err(_) => return text.into(),
            Ok(_) => {}
        }
    }
}
