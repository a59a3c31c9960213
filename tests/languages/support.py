"""Finding the words that a reader of some HTML meets."""

from html.parser import HTMLParser

# Commands, YAML and what kubectl prints stay English.
VERBATIM_TAGS = {"code", "pre", "kbd", "samp", "textarea", "script", "style", "svg"}
VOID_TAGS = {"br", "hr", "img", "input", "link", "meta", "wbr"}
SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "aria-valuetext", "hx-confirm", "placeholder", "title"}


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.verbatim = [False]
        self.found = []

    def handle_starttag(self, tag, attrs):
        fields = dict(attrs)
        verbatim = self.verbatim[-1] or tag in VERBATIM_TAGS or fields.get("translate") == "no"
        verbatim = verbatim or fields.get("hx-target") == "#outcome"  # a failed command's output, for the toast
        verbatim = verbatim or (fields.get("lang") == "en" and tag != "html")
        if not verbatim:
            self.found += [text for name, text in attrs if name in SPOKEN_ATTRIBUTES and text]
        if tag not in VOID_TAGS:
            self.verbatim.append(verbatim)

    def handle_endtag(self, tag):
        if tag not in VOID_TAGS and len(self.verbatim) > 1:
            self.verbatim.pop()

    def handle_data(self, data):
        if not self.verbatim[-1]:
            self.found.append(data)


def readable(markup):
    """Each piece of text, leaving out code and whatever is marked `lang="en"` or `translate="no"`."""
    reader = _Reader()
    reader.feed(markup)
    reader.close()
    return [" ".join(text.split()) for text in reader.found if text.strip()]
