"""The jail for a whole program, such as a JVM in which a student's code and Hadoop run together.

`setup` says what a jail holds, `jail` starts one and talks to it, and `scratch` takes results out.
Its `warden` is a process outside it, which holds all its threads and processes to the `limits`.
"""
