import pytest
from hypothesis import settings

pytest_plugins = ["page_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    """No test leaves a seed or a ledger in the user's own home, or finds another test's."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
