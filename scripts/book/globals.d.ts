// What the bundled library defines for the site's scripts.
declare const MiniSearch: typeof import("minisearch").default;
type SearchOptions = import("minisearch").SearchOptions;
