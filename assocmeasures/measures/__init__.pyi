# What plugins may import. Each name is loaded on first use.
from .effect_size import bias_se as bias_se
from .effect_size import log_odds_se as log_odds_se
from .effect_size import odds_ratio as odds_ratio
from .effect_size import relative_risk as relative_risk
from .inference import critical_z as critical_z
from .inference import normal_log_p as normal_log_p
