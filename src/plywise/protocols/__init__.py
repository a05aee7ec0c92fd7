"""Our side of the engine protocols: Gomocup and UGI."""
