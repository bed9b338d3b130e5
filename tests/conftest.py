import os

from hypothesis import settings

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests already run on every core
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")
