"""QTI 3.0: the package of 2.1, where `responseIf` is now spelt `qti-response-if`."""

import re
from functools import lru_cache

from templates.job import Job, Written
from templates.qti21.package import Version, write_package

# No element of HTML or MathML has a capital, or one of these names. In text, `<` is escaped.
_QTI_TAG = re.compile(
    r"<(/?)([a-z]+[A-Z]\w*|and|[gl]te|mapping|match|member|selection|sum|value|variable)\b([^>]*)"
)
_ATTRIBUTE = re.compile(r'(\w+)(="[^"]*")')


def write(job: Job) -> Written:
    version = Version(
        number="3.0",
        namespace="http://www.imsglobal.org/xsd/imsqtiasi_v3p0",
        manifest_namespace="http://www.imsglobal.org/xsd/qti/qtiv3p0/imscp_v1p1",
        schema="QTI Package",
        schema_version="3.0.0",
        respell=lambda xml: _QTI_TAG.sub(lambda tag: _respelt(*tag.groups()), xml),
    )
    return write_package(job, job.file("qti30"), version)


@lru_cache(maxsize=1024)
def _respelt(slash: str, name: str, attributes: str) -> str:
    attributes = _ATTRIBUTE.sub(lambda found: _kebab(found[1]) + found[2], attributes)
    return f"<{slash}qti-{_kebab(name)}{attributes}"


def _kebab(name: str) -> str:
    return re.sub("(?=[A-Z])", "-", name).lower()
