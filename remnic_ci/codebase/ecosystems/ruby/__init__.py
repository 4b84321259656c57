"""Ruby, with RubyGems and Bundler."""
