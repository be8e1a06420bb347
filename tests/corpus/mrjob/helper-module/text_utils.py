import string
def tokens(s):
    return s.translate(str.maketrans('', '', string.punctuation)).lower().split()
