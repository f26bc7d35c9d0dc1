package dev.fermata.flow.manual;

/** Runs the tests that stand beside the listings. */
class CatalogTest extends Catalog {}
