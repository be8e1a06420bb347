"""The jail for one program: what it holds, how it is started, and the proof that it works."""
