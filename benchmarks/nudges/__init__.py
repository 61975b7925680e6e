"""How often a failed check says something false about the code. Run it with: python -m benchmarks.nudges"""
