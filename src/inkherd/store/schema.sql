-- The truth of a collection. docs/collection.md describes it; a change needs a migration in formats.py.

CREATE TABLE note (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;  -- JSON values

CREATE TABLE attachment (  -- users' encoding tables and subject models
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    file_name TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (kind, name)
);

CREATE TABLE host (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,  -- with its port; empty for local files
    domain TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,  -- the last commit that changed what is derived from it
    address TEXT,
    reachable INTEGER,
    priority REAL,  -- of its best queued URL; NULL when it has none worth fetching
    due REAL,  -- NULL when it is not resting
    failures INTEGER NOT NULL DEFAULT 0,  -- in a row
    waits_for TEXT
);
CREATE INDEX host_by_domain ON host (domain);
CREATE INDEX host_by_revision ON host (revision) WHERE revision > 0;
CREATE INDEX host_ready ON host (priority DESC) WHERE due IS NULL AND priority IS NOT NULL;
CREATE INDEX host_resting ON host (due) WHERE due IS NOT NULL;

CREATE TABLE robots (origin TEXT PRIMARY KEY, rules TEXT NOT NULL, fetched_at REAL NOT NULL);

CREATE TABLE lane (  -- the URLs of one host that share a pattern
    id INTEGER PRIMARY KEY,
    host INTEGER NOT NULL,
    pattern TEXT NOT NULL,
    UNIQUE (host, pattern)
);

CREATE TABLE tally (  -- what a lane, host or domain has yielded towards the present goal
    scope TEXT NOT NULL,
    name NOT NULL,
    gain REAL NOT NULL,
    expected REAL NOT NULL,
    fruitful INTEGER NOT NULL,
    dry INTEGER NOT NULL,
    PRIMARY KEY (scope, name)
) WITHOUT ROWID;

CREATE TABLE link (  -- every URL that a crawl knows
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    host INTEGER NOT NULL,
    lane INTEGER NOT NULL,
    state INTEGER NOT NULL DEFAULT 0,  -- 0 queued, 1 visited, 2 held back in this run
    promise REAL NOT NULL,
    distance INTEGER NOT NULL,  -- pages in other languages on the way to it
    redirects INTEGER NOT NULL,
    found_by TEXT,  -- NULL when a page of its own host linked to it
    via INTEGER,  -- the link whose page queued it
    fruitful INTEGER NOT NULL DEFAULT 0,  -- whether it has led, however far on, to a new article
    tries INTEGER NOT NULL DEFAULT 0,
    detour TEXT,  -- the spelling, with a session id, that its server insists on
    visited_at REAL,
    reason TEXT,  -- why it is not stored; NULL if it is
    kind TEXT,
    language TEXT,
    topics TEXT,  -- JSON
    targets TEXT,  -- JSON: where it redirects to, or what it frames
    front TEXT,  -- the directory whose front page it is
    etag TEXT,
    last_modified TEXT,
    unchanged INTEGER NOT NULL DEFAULT 0  -- refreshes in a row that brought nothing new
);
CREATE INDEX link_queue ON link (lane, promise DESC) WHERE state = 0;
CREATE INDEX link_held ON link (host) WHERE state = 2;
CREATE INDEX link_fronts ON link (host) WHERE front IS NOT NULL;
CREATE INDEX link_by_front ON link (front) WHERE front IS NOT NULL;
CREATE INDEX link_sources ON link (host) WHERE found_by IS NOT NULL;

CREATE TABLE page (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    url TEXT NOT NULL UNIQUE,
    host INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    first_seen REAL NOT NULL,
    fetched_at REAL NOT NULL,
    digest TEXT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT,
    encoding TEXT,
    confidence REAL NOT NULL,
    shares TEXT NOT NULL,  -- JSON, as are topics, scores and filings
    title TEXT NOT NULL,
    site_name TEXT NOT NULL,
    date TEXT,
    topics TEXT NOT NULL,
    scores TEXT NOT NULL,
    filings TEXT NOT NULL,
    text_hash INTEGER NOT NULL
);
CREATE INDEX page_by_host ON page (host);
CREATE INDEX page_by_text ON page (text_hash);

CREATE TABLE page_text (page INTEGER PRIMARY KEY, text TEXT NOT NULL, original_text TEXT);

CREATE TABLE capture (
    page INTEGER PRIMARY KEY,
    content_type TEXT NOT NULL,
    robots TEXT NOT NULL,
    address TEXT,
    body BLOB NOT NULL  -- Zstandard
);

CREATE TABLE page_label (url TEXT PRIMARY KEY, topics TEXT NOT NULL) WITHOUT ROWID;  -- JSON

CREATE TABLE site_label (
    root TEXT PRIMARY KEY,  -- without scheme and "www."
    url TEXT NOT NULL,
    ruling TEXT NOT NULL CHECK (ruling IN ('added', 'corrected', 'rejected', 'removed')),
    language TEXT
) WITHOUT ROWID;

CREATE TABLE site_check (  -- what `sites --check` last saw at a site's root
    root TEXT NOT NULL,  -- without scheme and "www."
    language TEXT NOT NULL,
    checked_at REAL NOT NULL,
    outcome TEXT NOT NULL,  -- 'ok', 'left-language', or the reason that it gave no page
    PRIMARY KEY (root, language)
) WITHOUT ROWID;

CREATE TABLE progress (  -- pages stored, by the minute
    minute INTEGER PRIMARY KEY,
    fetched INTEGER NOT NULL,
    kept INTEGER NOT NULL
);

CREATE TABLE mined (  -- how far `mine` has read each piece of its input
    piece BLOB PRIMARY KEY,  -- a digest of the piece and of what was sought in it
    position TEXT NOT NULL,  -- JSON, as are problems
    finished INTEGER NOT NULL,
    problems TEXT NOT NULL
) WITHOUT ROWID;
