from .job import keywords as keywords
