"""sb3-contrib's MaskablePPO against `easy`. It needs: pip install sb3-contrib

Usage: python maskable_ppo.py [STEPS]
"""

import sys

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy

from daifugo.env import gym_env

model = MaskablePPO("MlpPolicy", gym_env("standard deals=1", opponents="easy"), seed=0)
model.learn(int(sys.argv[1]) if sys.argv[1:] else 100_000)
mean, _ = evaluate_policy(model, model.get_env(), n_eval_episodes=200)
print(f"Mean reward {mean:+.2f}: 1 is first place, -1 last")
