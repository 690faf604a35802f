//! Binds Domination's model and engine to misplay.
