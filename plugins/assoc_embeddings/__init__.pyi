from .job import embedding_bias as embedding_bias
from .training import train_vectors as train_vectors
