"""Look into a collection and keep it sound: inspect, reanalyse, check and status."""
