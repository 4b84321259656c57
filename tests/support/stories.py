"""Small repositories with a base and a pull request, for the snapshots of whole outputs."""

from support.samples import CONFIG, STATE, classic, entry, log, monorepo, path_of, record


def damaging(box):
    """A workspace whose pull request breaks a rule, removes a record and rewrites an entry."""
    boundary = 'forbid: ["store -> web"]\nentityRefs: [pkgs/store]\n'
    base = {
        **monorepo(web=["store", "react"], store=["pg"], mail=[]),
        path_of(1, "layers"): record(1, keys=boundary, title="The store knows no web"),
        path_of(2, "queue"): record(2, title="Use a queue"),
        path_of(3, "cache"): record(3, "superseded", title="Cache pages"),
        STATE: log(entry(1), entry(2, scope="`pkgs/mail`")),
    }
    head = {
        **monorepo(store=["pg", "web"], jobs=["store", "bullmq"]),
        "pkgs/mail/main.js": "send()\n",
        path_of(2, "queue"): None,
        path_of(4, "search"): record(4, "proposed", title="Search in Postgres"),
        STATE: log(entry(1, says="Keep 9 replicas of the ledger."), entry(2, scope="`pkgs/mail`")),
        CONFIG: '[rules]\nadr-edited = "off"\n',
    }
    return box.fork(base, head)


def sound(box):
    """A Python package whose pull request supersedes a record and an entry, as it should."""
    manifest = '[project]\nname = "shop"\ndependencies = [{}]\nscripts.shop = "shop.cli:main"\n'
    base = {
        "pyproject.toml": manifest.format('"flask", "redis"'),
        "src/shop/cli.py": "import shop.db.orders\n",
        "src/shop/db/orders.py": "import redis\n",
        path_of(1, "redis"): classic(1, title="Keep orders in Redis"),
        STATE: log(entry(1)),
    }
    head = {
        "pyproject.toml": manifest.format('"flask", "psycopg"'),
        "src/shop/db/orders.py": "import psycopg\n",
        path_of(1, "redis"): classic(
            1, "Superseded by [2](0002-postgres.md)", title="Keep orders in Redis"
        ),
        path_of(2, "postgres"): classic(2, title="Keep orders in Postgres"),
        STATE: log(entry(1, "superseded by AD-002"), entry(2)),
    }
    return box.fork(base, head)


def plain(box):
    """No manifest and no log."""
    return box.fork({"notes.txt": "One\n"}, {"notes.txt": "Two\n"})


STORIES = {"damaging": damaging, "sound": sound, "plain": plain}
