"""Line-ups, watched matches and batches: the one door to the engine."""
