"""Turn a collection into a corpus that people can use at once."""

from inkherd.export.masking import mask
from inkherd.export.quality import Quality
from inkherd.export.reading import Report, Treatment, records
from inkherd.export.writing import export

__all__ = ["Quality", "Report", "Treatment", "export", "mask", "records"]
