# Settings for a SearXNG instance that only this machine can reach. docs/discover.md gives the command that starts it.
use_default_settings:
  engines:
    keep_only: [google, baidu, 360search, sogou, bing]

server:
  # SearXNG will not start with its default key. This one is public: set SEARXNG_SECRET on an instance that others use.
  secret_key: inkherd-on-loopback
  # The limiter would allow a program four requests an hour.
  limiter: false

search:
  formats: [html, json]

outgoing:
  request_timeout: 10.0
