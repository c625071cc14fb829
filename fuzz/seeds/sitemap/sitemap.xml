<?xml version="1.0" encoding="UTF-8"?>
<urlset><url><loc><![CDATA[https://shop.example/mug]]></loc></url><url><loc>https://shop.example/?a=1&amp;b=&#50;</loc></url></urlset>
