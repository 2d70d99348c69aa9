class LocalArtifactStore:
    def close(self):
        pass
