"""Makes reports, and hands them in."""

from core.db.base import now
from core.db.written_reports import ReportCredit, ReportFormat, ReportRequest, WrittenReport

MARKDOWN = b"# Design\n\nThe combiner halves the shuffle.\n"


def small_pdf(*pages, catalog=b""):
    """A valid PDF with one line of text on each page. `catalog` is added to its root."""
    pages = pages or ("The combiner halves the shuffle.",)
    kids = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %b >>" % catalog,
        b"<< /Type /Pages /Kids [%b] /Count %d >>" % (kids, len(pages)),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for text in pages:
        drawing = b"BT /F 18 Tf 60 760 Td (%b) Tj ET" % text.encode("ascii")
        objects.append(
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents %d 0 R "
            b"/Resources << /Font << /F 3 0 R >> >> >>" % (len(objects) + 2)
        )
        objects.append(b"<< /Length %d >>\nstream\n%b\nendstream" % (len(drawing), drawing))
    body = b"%PDF-1.4\n"
    table = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\n" % (len(objects) + 1)
    return body + table + trailer + b"startxref\n%d\n%%%%EOF\n" % len(body)


def ask_for_report(database, item, brief="Explain your design."):
    database.add(ReportRequest(item_id=item.id, brief=brief))


def make_report(database, item, user_ids, content=MARKDOWN, uploaded_at=None, **columns):
    """Makes a report that the first of these people sent for all of them, and returns it."""
    is_pdf = content.startswith(b"%PDF")
    report = WrittenReport(
        created_at=uploaded_at or now(),
        item_id=item.id,
        user_id=user_ids[0],
        format=ReportFormat.PDF if is_pdf else ReportFormat.MARKDOWN,
        size=len(content),
        blob=database.services.blobs.put(content),
        credits=[ReportCredit(user_id=each) for each in user_ids],
        **{"name": "report.pdf" if is_pdf else "report.md"} | columns,
    )
    database.add(report)
    return report


def report_url(item):
    """Where the form that hands in a report is sent."""
    return f"{item.assignment.url}/items/{item.id}/report"


def send_report(visitor, item, content=MARKDOWN, name="report.md"):
    """Uploads a report, and returns the answer, which may be a refusal or a question."""
    return visitor.post(report_url(item), files=[("report", (name, content))])
