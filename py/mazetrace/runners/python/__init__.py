"""The runner for Python. The page uses it in a worker that it then throws away."""
