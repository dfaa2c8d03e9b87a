"""QTI 2.1: a test with a pool for each problem, and an item for each of its variants."""

from templates.job import Job, Written
from templates.qti21.package import Version, write_package

_VERSION = Version(
    number="2.1",
    namespace="http://www.imsglobal.org/xsd/imsqti_v2p1",
    manifest_namespace="http://www.imsglobal.org/xsd/imscp_v1p1",
    schema="QTIv2.1 Package",
    schema_version="1.0.0",
)


def write(job: Job) -> Written:
    return write_package(job, job.file("qti21"), _VERSION)
