"""Each test has a browser profile of its own, and fails if the page throws, makes a request or breaks its policy."""

import pytest
from driver import Tab, chromium

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


def watched_profile(browser, device):
    profile = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **device)
    profile.faults = []

    def note_request(request):
        if not request.is_navigation_request() and not request.url.startswith(("blob:", "data:")):
            profile.faults.append(request.url)

    profile.on("request", note_request)
    profile.on("weberror", lambda error: profile.faults.append(error.error))
    profile.on("console", lambda message: message.type == "error" and profile.faults.append(message.text))
    yield profile
    profile.close()
    assert profile.faults == []


@pytest.fixture
def profile(browser):
    yield from watched_profile(browser, DESKTOP)


@pytest.fixture
def other_profile(browser):
    """Someone else's browser."""
    yield from watched_profile(browser, DESKTOP)


@pytest.fixture
def phone_profile(browser):
    yield from watched_profile(browser, PHONE)


@pytest.fixture
def tab(profile):
    return Tab(profile.new_page()).open()


@pytest.fixture
def phone(phone_profile):
    return Tab(phone_profile.new_page()).open()
