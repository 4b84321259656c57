"""Ruby, with RubyGems and Bundler."""

from remnic_ci.codebase.ecosystem import Ecosystem

ECOSYSTEM = Ecosystem(
    "ruby", ("*.gemspec", "Gemfile", "gems.rb"), ("Gemfile.lock", "gems.locked"), runtime="ruby"
)
