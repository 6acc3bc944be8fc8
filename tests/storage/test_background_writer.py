import threading
from functools import partial

import pytest

from waizards.errors import BadInput
from waizards.storage.background_writer import BackgroundWriter
from waizards.storage.files import write_text


def test_a_queued_write_is_replaced_only_by_its_own_writers_next():
    go, written = threading.Event(), []
    slow, first, second = (BackgroundWriter("Not saved") for _ in range(3))
    slow.submit(go.wait)
    for writer, text in (first, "old"), (second, "other"), (first, "new"):
        writer.submit(partial(written.append, text))
    was_busy = first.busy
    go.set()
    first.flush()
    assert (was_busy, first.busy, written) == (True, False, ["other", "new"])


def test_a_failure_is_reported_until_a_write_succeeds(tmp_path):
    writer = BackgroundWriter("Not saved")
    writer.submit(partial(write_text, tmp_path, "text"))
    with pytest.raises(BadInput, match=r"^Not saved: .*not a file"):
        writer.flush()
    writer.submit(partial(write_text, tmp_path / "file", "text"))
    writer.flush()
    assert writer.problem == ""
