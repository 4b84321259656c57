"""The namespaces that Composer's packages hold."""

# Those whose namespace does not follow from their name.
_NAMESPACES = {
    "fakerphp/faker": "Faker",
    "guzzlehttp/promises": "GuzzleHttp/Promise",
    "laravel/framework": "Illuminate",
    "nesbot/carbon": "Carbon",
    "nikic/php-parser": "PhpParser",
    "phpoffice/phpspreadsheet": "PhpOffice/PhpSpreadsheet",
    "vlucas/phpdotenv": "Dotenv",
}
# These may stand between a vendor and its package: Symfony\Component\Mailer.
_GROUPS = ("", "component/", "bundle/", "bridge/", "common/")
_FILLERS = ("php", "sdk")


def import_names(package: str) -> list[str]:
    """By convention `symfony/http-client` holds `Symfony/Component/HttpClient`."""
    if package.lower() in _NAMESPACES:
        return [_NAMESPACES[package.lower()]]
    vendor, slash, name = package.lower().partition("/")
    if not slash:
        return [package]
    vendor = vendor.replace("-", "")
    words = [word for word in name.split("-") if word not in _FILLERS]
    if all(word in vendor for word in words):  # twig/twig, stripe/stripe-php
        return [vendor]
    if words[-1] == "contracts":
        return [f"{vendor}/contracts/{''.join(words[:-1])}"]
    return [f"{vendor}/{group}{mark.join(words)}" for group in _GROUPS for mark in ("", "/")]
