<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fermata</groupId>
    <artifactId>fermata-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>fermata-runtime</artifactId>
  <description>Continuations, builders and dispatchers that drive generated state machines.</description>

  <properties>
    <!-- The plain form of each primitive always throws, and is still what programs are meant to call. -->
    <errorprone.module>-Xep:DoNotCallSuggester:OFF</errorprone.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fermata</groupId>
      <artifactId>fermata-annotations</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
      <exclusions>
        <!-- With an MDC to carry, each turn would use reflection, whose caches make runs differ. -->
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- The lint asks for "requires transitive org.jspecify", which would force that jar on users. -->
            <arg>-Xlint:-exports</arg>
            <!-- By default each shape of concatenation spins classes on first use, which slows linking and needs stack. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- Inflating the classes would add several milliseconds to a program's start. -->
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>slow</id>
      <properties>
        <!-- Lincheck instruments the whole JVM, and takes caches that other tests filled for non-determinism. -->
        <reuseForks>false</reuseForks>
      </properties>
    </profile>
  </profiles>
</project>
