<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE rss [<!ENTITY a "b">]>
<rss xmlns:g="http://base.google.com/ns/1.0"><channel><!-- c -->
<item><g:id>a</g:id><title>Salt & pepper &#233;</title><link href="https://shop.example/a?x&amp;y"/><description><![CDATA[<b>]]></description>
<g:price>1.299,50 EUR</g:price><g:sale_price>9 €</g:sale_price><g:sale_price_effective_date>2027-01-01T00:00+0100/2027-02-01</g:sale_price_effective_date>
<g:gtin>4006381333931</g:gtin><g:shipping><g:price>4.95 EUR</g:price></g:shipping></item>
</channel></rss>
