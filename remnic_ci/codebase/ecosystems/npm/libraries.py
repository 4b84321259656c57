"""Node's own modules: https://nodejs.org/api/modules.html#built-in-modules"""

NODE_MODULES = frozenset(
    """assert async_hooks buffer child_process cluster console crypto dgram diagnostics_channel dns
    events fs http http2 https inspector module net os path perf_hooks process querystring readline
    stream string_decoder timers tls tty url util v8 vm worker_threads zlib
    """.split()  # noqa: SIM905
)
