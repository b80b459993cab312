"""Sheets and rules pages, as the PDF that a printer would get."""

from io import BytesIO

from pypdf import PdfReader

from fightcard.core import registry
from support.pages import tap, visit


def printed(page):
    """Each page's text, in small letters and without spaces. A5, so that there are several."""
    pdf = PdfReader(BytesIO(page.pdf(format="A5")))
    return ["".join(sheet.extract_text().split()).lower() for sheet in pdf.pages]


def test_no_printed_page_is_blank(open_app):
    page = open_app("#/build/shonen-classic")
    page.get_by_label("Name", exact=True).fill("Long")
    for number in range(16):
        page.get_by_role("button", name="Add a Style").dispatch_event("click")
        page.get_by_label("Name of this Style").last.fill(f"Trick {number}")
    tap(page, "Save")
    page.get_by_role("link", name="Long").click()
    page.locator(".sheet").wait_for()
    labels = ["".join(it.split()).lower() for it in page.locator("main button").all_inner_texts()]
    pages = printed(page)
    assert len(pages) > 1
    assert "long" in pages[0]
    assert "trick0" in pages[0]
    assert "trick15" in "".join(pages)
    assert all(pages)
    assert labels
    assert not any(label in "".join(pages) for label in labels)

    for system_id in registry.listings():
        visit(page, f"#/rules/{system_id}")
        pages = printed(page)
        assert len(pages) > 1, system_id
        assert len(pages[0]) > 500, system_id
        assert all(pages), system_id
