"""An LMS for the tests: scorm-again, which can be made to fail."""

from tests.browser import npm_file
from tests.templates.practice.student import settled

# Like an LMS, it keeps only what is committed, and `server` has that. As in Moodle, a value is sent
# once, whether or not it arrives, and finishing completes what was not attempted. `faults` replace
# calls. The page is two frames down.
LAUNCH = """([saved, faults]) => {
    const player = window.player = new Scorm12API({logLevel: 5});
    player.loadFromJSON({cmi: saved});
    Object.assign(window, {server: {}, errors: [], API: {}, online: true, pending: {}});
    window.faults = (0, eval)(`({${faults}})`);
    const own = {
        LMSSetValue(name, value) {
            if (player.LMSSetValue(name, value) !== "true") return errors.push([name, value]);
            if (sent[name] !== value) pending[name] = sent[name] = value;
            return "true";
        },
        LMSCommit() {
            if (online) Object.assign(server, pending);
            pending = {};
            return online ? player.LMSCommit("") : "false";
        },
        LMSFinish() {
            const status = "cmi.core.lesson_status";
            if (player.LMSGetValue(status) === "not attempted") server[status] = "completed";
            return player.LMSFinish("");
        },
    };
    const sent = {};
    for (const name of "Initialize Finish GetValue SetValue Commit GetLastError".split(" ")) {
        const call = `LMS${name}`;
        API[call] = (...args) =>
            (window.faults[call] ?? own[call] ?? player[call]).apply(player, args);
    }
    document.body.innerHTML = '<iframe src="middle" width="1200" height="700"></iframe>';
}"""
THROWS = "() { throw new Error('down'); }"
MIDDLE = '<iframe src="index.html" width="1150" height="650"></iframe>'


def play(lms, saved, faults=""):
    """Launch index.html in this tab from what the LMS has saved, and return its frame."""
    lms.add_script_tag(path=npm_file("scorm-again/dist/scorm12.js"))
    with lms.expect_event("framenavigated", lambda frame: frame.url.endswith("index.html")):
        lms.evaluate(LAUNCH, [saved, faults])
    return settled(lms.frames[2])
