from .compounding import compound as compound
from .job import collocations as collocations
