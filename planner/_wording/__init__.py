"""Every sentence. Values come in and words go out: nothing here computes, and nothing reads a sentence."""
