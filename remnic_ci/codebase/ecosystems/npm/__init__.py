"""JavaScript and TypeScript, with npm, Yarn, pnpm and Bun."""
