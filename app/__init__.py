"""The app that `planner app` serves. It shows what the planner works out, and holds no statistics."""
