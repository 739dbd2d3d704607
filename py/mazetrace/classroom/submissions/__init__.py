"""Archives, learning platforms, and whose file is whose."""
