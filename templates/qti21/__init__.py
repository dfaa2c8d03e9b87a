"""QTI 2.1: a test with a pool for each problem, and an item for each of its variants."""

from templates.job import Job, Written
from templates.qti21.package import Version, write_package

_VERSION = Version("2.1", "http://www.imsglobal.org/xsd/imscp_v1p1", "QTIv2.1 Package", "1.0.0")


def write(job: Job) -> Written:
    return write_package(job, job.file("qti21.zip"), _VERSION)
