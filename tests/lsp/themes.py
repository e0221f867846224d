"""A workspace that is large enough for topics and tuning."""

from tests.support import java_class, write_files

SUBJECTS = {
    "Invoice": "invoice payment refund tax discount currency ledger",
    "Socket": "socket packet handshake timeout channel protocol frame",
    "Pixel": "pixel canvas colour brush gradient opacity layer",
}


def themed_workspace(root):
    files = {}
    for subject, vocabulary in SUBJECTS.items():
        words = vocabulary.split()
        for number in range(20):
            pairs = [(words[(number + step) % 7], words[(number * step + 1) % 7]) for step in range(6)]
            methods = [
                f"    void {one}{other.title()}(int {other}) {{ this.{one} = {other}; }}\n" for one, other in pairs
            ]
            files[f"{words[0]}/{subject}{number}.java"] = java_class(f"{subject}{number}", *methods, package=words[0])
    return write_files(root, files)
