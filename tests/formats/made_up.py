"""One small page in every OCR format, and transcripts in TEI and from Cantus."""
# ruff: noqa: E501 (markup is easier to read unbroken)

from alto_markup import position

import glyphalign as ga

LINES = ["noua profer-", "re possa", "rubrica"]
# A letter's width in pixels.
LETTER = 20


def _words(row):
    """Each word of a line as (text, left, top, right, bottom)."""
    at = 0
    for word in LINES[row].split():
        yield word, 100 + at * LETTER, 100 * (row + 1), 100 + (at + len(word)) * LETTER, 100 * (row + 1) + 50
        at += len(word) + 1


def _glyphs(word):
    text, left, top, _, bottom = word
    return [(c, left + n * LETTER, top, left + (n + 1) * LETTER, bottom) for n, c in enumerate(text)]


def _lines():
    for row, text in enumerate(LINES):
        yield (
            row + 1,
            (text, 100, 100 * (row + 1), 100 + len(text) * LETTER, 100 * (row + 1) + 50),
            list(_words(row)),
        )


def alto(version=4, unit="pixel", pages=1):
    def at(item):
        return position(item[1:])

    def string(word, id):
        glyphs = "".join(f'<Glyph CONTENT="{g[0]}" {at(g)} GC="0.5"/>' for g in _glyphs(word))
        start = f'<String ID="{id}" CONTENT="{word[0]}" {at(word)} WC="0.5" STYLE="bold">'
        return f"{start}{glyphs if version == 4 else ''}</String>"

    def page(p):
        whole = at(("", 0, 0, 800, 600))
        lines = "\n".join(
            f'<TextLine ID="{p}l{n}" {at(line)} BASELINE="{line[4] - 10}">'
            + "<SP/>".join(string(word, f"{p}w{n}{k}") for k, word in enumerate(words))
            + "</TextLine>"
            for n, line, words in _lines()
        )
        return (
            f'<Page ID="{p}page" PHYSICAL_IMG_NR="1" WIDTH="800" HEIGHT="600"><PrintSpace {whole}>'
            f'<TextBlock ID="{p}block" {whole}>\n{lines}\n</TextBlock></PrintSpace></Page>'
        )

    namespace = f' xmlns="http://www.loc.gov/standards/alto/ns-v{version}#"' if version > 1 else ""
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<alto{namespace}><Description>'
        f"<MeasurementUnit>{unit}</MeasurementUnit>"
        "<sourceImageInformation><fileName>f1r.png</fileName></sourceImageInformation></Description>\n"
        f"<Layout>{''.join(page('p' * p) for p in range(pages))}</Layout></alto>\n"
    )


def page_xml(version="2019-07-15"):
    old = version < "2013"

    def coords(item):
        _, left, top, right, bottom = item
        points = (left, top), (right, top), (right, bottom), (left, bottom)
        if old:
            return "<Coords>" + "".join(f'<Point x="{x}" y="{y}"/>' for x, y in points) + "</Coords>"
        return '<Coords points="' + " ".join(f"{x},{y}" for x, y in points) + '"/>'

    def element(name, id, item, inner=""):
        start = "<TextEquiv><PlainText/>" if old else '<TextEquiv conf="0.5">'
        return f'<{name} id="{id}">{coords(item)}{inner}{start}<Unicode>{item[0]}</Unicode></TextEquiv></{name}>\n'

    def word(id, item):
        return element(
            "Word", id, item, "".join(element("Glyph", f"{id}g{n}", g) for n, g in enumerate(_glyphs(item)))
        )

    lines = "".join(
        element("TextLine", f"l{n}", line, "".join(word(f"w{n}{k}", item) for k, item in enumerate(words)))
        for n, line, words in _lines()
    )
    region = element("TextRegion", "block", ("\n".join(LINES), 0, 0, 800, 600), lines)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/{version}"><Metadata>'
        "<Creator>test</Creator><Created>2020-01-01T00:00:00</Created><LastChange>2020-01-01T00:00:00</LastChange>"
        f'</Metadata>\n<Page imageFilename="f1r.png" imageWidth="800" imageHeight="600">{region}</Page></PcGts>\n'
    )


def hocr():
    def box(item):
        return " ".join(map(str, item[1:]))

    def word(id, item):
        glyphs = "".join(
            f"\n  <span class='ocrx_cinfo' title='x_bboxes {box(g)}; x_conf 50'>{g[0]}</span>"
            for g in _glyphs(item)
        )
        return f"\n <span class='ocrx_word' id='{id}' lang='la' title='bbox {box(item)}; x_wconf 50'>{glyphs}\n </span>"

    lines = "".join(
        f"\n<span class='ocr_line' id='l{n}' title='bbox {box(line)}; baseline 0 -10'>"
        + "".join(word(f"w{n}{k}", item) for k, item in enumerate(words))
        + "</span>"
        for n, line, words in _lines()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" '
        '"http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">\n'
        '<html xmlns="http://www.w3.org/1999/xhtml"><head><title></title>'
        "<meta name='ocr-system' content='tesseract 5.3.0'/>"
        "<meta name='ocr-capabilities' content='ocr_page ocr_carea ocr_line ocrx_word ocrp_lang'/></head><body>"
        "<div class='ocr_page' id='page' title='image \"f1r.png\"; bbox 0 0 800 600'>"
        f"<div class='ocr_carea' id='block' title='bbox 0 0 800 600'>{lines}</div></div></body></html>\n"
    )


def abbyy():
    def at(item):
        return 'l="{}" t="{}" r="{}" b="{}"'.format(*item[1:])

    def word(item):
        return "".join(f'<charParams {at(g)} charConfidence="50">{g[0]}</charParams>' for g in _glyphs(item))

    lines = "".join(
        f'<line {at(line)} baseline="{line[4] - 10}"><formatting>{"<charParams/>".join(map(word, words))}'
        "</formatting></line>\n"
        for _, line, words in _lines()
    )
    return (
        '<document xmlns="http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml">'
        f'<page width="800" height="600"><block blockType="Text"><text><par>{lines}</par></text></block></page>'
        "</document>"
    )


def tsv():
    def row(level, line, word, item):
        text, left, top, right, bottom = item
        cells = level, 1, 1, 1, line, word, left, top, right - left, bottom - top
        return "\t".join(map(str, (*cells, *((50, text) if level == 5 else (-1, "")))))

    rows = [
        "level page_num block_num par_num line_num word_num left top width height conf text".replace(
            " ", "\t"
        )
    ]
    rows.append(row(1, 0, 0, ("", 0, 0, 800, 600)))
    for n, line, words in _lines():
        rows += row(4, n, 0, line), *(row(5, n, k + 1, word) for k, word in enumerate(words))
    return "\n".join(rows) + "\n"


def ppocrlabel():
    boxes = [
        f'{{"transcription": "{text}", "points": [[{x0}, {y0}], [{x1}, {y0}], [{x1}, {y1}], [{x0}, {y1}]], '
        '"difficult": false, "key_cls": "verse"}'
        for _, (text, x0, y0, x1, y1), _ in _lines()
    ]
    return f"f1r.png\t[{', '.join(boxes)}]\n"


SAMPLES = {
    **{f"alto{version}": alto(version) for version in (1, 2, 3, 4)},
    **{f"page{v[:4]}": page_xml(v) for v in ("2010-03-19", "2013-07-15", "2017-07-15", "2019-07-15")},
    "hocr": hocr(),
    "abbyy": abbyy(),
    "tsv": tsv(),
    "ppocrlabel": ppocrlabel(),
}


def read(content, name="f1r.xml"):
    return ga.read_page(name, content.encode() if isinstance(content, str) else content)


TEI = "http://www.tei-c.org/ns/1.0"


def tei_document(body):
    header = "<teiHeader><fileDesc><title>Header</title></fileDesc></teiHeader>"
    return f'<TEI xmlns="{TEI}">{header}<text><front><p>Preface</p></front><body>{body}</body></text></TEI>'


CANTUS = """siglum,folio,sequence,incipit,fulltext_standardized,fulltext_ms
X,001r,1,Rorate,Rorate caeli,"Rorate celi | ~Ipsum [Venite]
"
X,001r,2,Ecce,Ecce rex*,
X,001v,1,Dominus defensor*,,
X,001v,99,LACUNA,LACUNA,
X,002r,1,Veni,,Veni {et} # libera
"""
