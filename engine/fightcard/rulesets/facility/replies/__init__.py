"""Reading the posts of a writer who does not use the app, however they typed them."""
