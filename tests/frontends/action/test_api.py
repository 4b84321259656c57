"""Rate limits, outages and paging."""

import pytest
from support.servers import TOKEN, Loopback

from remnic_ci.frontends.action.api import Api, ApiTrouble, Outage


def scripted_api(*answers):
    waiting, waits = list(answers), []
    server = Loopback(lambda _: waiting.pop(0))
    return server, Api(server.url, TOKEN, waits.append), waits


def test_rate_limits_and_outages_are_waited_out():
    exhausted = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1"}
    server, api, waits = scripted_api(
        (403, {}, {"Retry-After": "7"}), (403, {}, exhausted), (500, b"", {}), (200, 1, {})
    )
    with server:
        assert (api.call("PATCH", "/x"), waits) == (1, [7, 1, 1.5])


def test_a_lasting_outage_ends():
    server, api, _ = scripted_api(*[(503, b"", {})] * 4)
    with server, pytest.raises(Outage):
        api.call("GET", "/x")


def test_the_token_follows_no_link_to_another_server():
    with Loopback(lambda _: (200, [], {})) as elsewhere:
        server, api, _ = scripted_api((200, [], {"Link": f'<{elsewhere.url}/2>; rel="next"'}))
        with server, pytest.raises(ApiTrouble, match="the next page is on another server"):
            list(api.pages("/x"))
    assert elsewhere.requests == []


def test_the_token_follows_no_redirect():
    with Loopback(lambda _: (200, [], {})) as elsewhere:
        server, api, _ = scripted_api((302, b"", {"Location": elsewhere.url}))
        with server, pytest.raises(ApiTrouble, match="GitHub answered 302"):
            api.call("GET", "/x")
    assert elsewhere.requests == []


def test_a_page_must_be_a_list():
    server, api, _ = scripted_api((200, {}, {}))
    with server, pytest.raises(ApiTrouble, match="GitHub's answer is not a list"):
        list(api.pages("/x"))


def test_a_rate_limit_that_names_no_time_costs_a_minute():
    server, api, waits = scripted_api((403, {"message": "secondary rate limit"}, {}), (200, 1, {}))
    with server:
        api.call("GET", "/x")
    assert waits == [60]


def test_a_rate_limit_that_never_lifts_ends():
    server, api, _ = scripted_api(*[(429, {}, {"Retry-After": "1"})] * 4)
    with server, pytest.raises(ApiTrouble, match="did not lift"):
        api.call("GET", "/x")


def test_a_server_that_hangs_up_is_an_outage():
    server, api, _ = scripted_api()
    with server, pytest.raises(Outage):
        api.call("POST", "/x")


def test_endless_pages_end():
    server = Loopback(lambda _: (200, [], {"Link": f'<{server.url}/x>; rel="next"'}))
    with server, pytest.raises(ApiTrouble, match="too many pages"):
        list(Api(server.url, TOKEN).pages("/x"))
