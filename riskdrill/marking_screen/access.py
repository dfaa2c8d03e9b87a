"""Who may reach the marking screen: a browser on this computer, with the secret address."""

from collections.abc import Iterable
from secrets import compare_digest
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_LOCAL_NAMES = ("127.0.0.1", "localhost")


def restricted(app: WSGIApplication, secret: str) -> WSGIApplication:
    """Serve the app under /SECRET/, and only to requests whose Host and Origin are its own."""

    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, _, path = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not (compare_digest(given.encode(), secret.encode()) and _is_local(environ)):
            start_response("403 Forbidden", [("Content-Type", "text/plain; charset=utf-8")])
            return [b"Open the whole address that `riskdrill mark` printed. It is new each time."]
        return app(environ | {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": f"/{path}"}, start_response)

    return checked


def _is_local(environ: WSGIEnvironment) -> bool:
    """A foreign Host means DNS rebinding, and a foreign Origin a request from another site."""
    host = environ.get("HTTP_HOST", "")
    name, _, port = host.partition(":")
    origin = environ.get("HTTP_ORIGIN", f"http://{host}")
    is_own = name in _LOCAL_NAMES and (port or "80") == str(environ["SERVER_PORT"])
    return is_own and origin == f"http://{host}"
