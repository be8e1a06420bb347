"""How a kind of job declares its part of the editor's forms. The portal draws and saves them."""
