from .job import bias as bias
